const SIGN_IN_HOST = /^(login|signin|sso|auth|accounts)\./;
const SIGN_IN_PATH =
  /\/(log[-_]?[io]n|sign[-_]?in|servicelogin|sso|saml2?|authorize)(\.\w+)?(\/|$)/i;
const PASSWORD_FIELD = /<input\s[^<>]{0,1000}?\btype\s?=\s?["']?password/i;
const SIGN_IN_TITLE =
  /<title[^<>]{0,200}>(?:[^<]{0,100}[|·:–—-])?\s{0,40}(?:sign|log)[ -]?[io]n\s{0,40}(?:to |with |[|·:–—<-])/i;
/** An article may have a sign-in box beside it. A sign-in page says little else. */
const MOST_CHARACTERS = 1_500;

/** A page about signing in may redirect too, as when it gains a closing slash. */
export function leadsToSignIn(from: URL, to: URL): boolean {
  return isSignInAddress(to) && !isSignInAddress(from);
}

export function isSignInPage(html: string, text: string): boolean {
  return text.length < MOST_CHARACTERS && (PASSWORD_FIELD.test(html) || SIGN_IN_TITLE.test(html));
}

function isSignInAddress({ hostname, pathname }: URL): boolean {
  return SIGN_IN_HOST.test(hostname) || SIGN_IN_PATH.test(pathname);
}
