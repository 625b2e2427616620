export function timeOf(at: number): string {
  return new Date(at).toISOString();
}

export function dateOf(at: number): string {
  return timeOf(at).slice(0, 10);
}
