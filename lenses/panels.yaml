# The named panels that ship. Add your own, in the same form, to council.yaml.
panels:
  decision:
    seats: [strategist, operator, risk-analyst, challenger]
  review:
    seats: [builder, critic, user-advocate]
  planning:
    seats: [visionary, operator, pragmatist]
  architecture:
    seats: [fowler, beck, uncle-bob]
  self-improvement:
    seats: [challenger, user-advocate, critic]
    context: |
      The subject is Council, the Slack and Discord bot that runs this deliberation. Several models answer a question and critique one another, a referee maps the debate, and a person decides. Its code guarantees the following, and a proposal that weakens one must say so:
      1. Blind first: no opening prompt holds another seat's answer, except in flows that are labelled otherwise.
      2. Names removed: critics and the referee see labels, never vendors, models or lenses.
      3. Attribution is computed from cited statements. A point with no valid citation is not shown.
      4. Agreement is computed from the critics' marks. Silence never counts.
      5. Dissent cannot be deleted: every camp is on the card, in its own words.
      6. No vote: names and assumptions, never scores.
      7. A person decides. Nothing is preselected, and a changed decision is appended.
      8. Nothing is silent: the panel and a cost ceiling are announced first, every prompt and reply is stored, and a missing seat is named.
      9. Paid once: a stored turn is never requested again.
      10. Text stays text: nothing that a user or model wrote can ping, run as HTML or break out of a prompt.
      11. Every seat speaks: its final bottom line and plan are on the card in its own words.
      12. The headline is a seat's words, and in a split never one camp's alone.
      13. Nothing is dropped unseen: what people can see reaches every seat, or is named as not read.
      14. Quotations are checked: a claim shows a source only if code found its quotation there.
      15. A person's stance stays: only its author changes it, and it is never counted.
