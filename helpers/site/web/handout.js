// Print a lesson. The style sheet leaves out the answers, unless the page asks for them.

export function printHandout(withAnswers) {
  const folded = withAnswers ? [...document.querySelectorAll("article details:not([open])")] : [];
  const show = (shown) => {
    document.body.classList.toggle("with-answers", shown && withAnswers);
    folded.forEach((details) => (details.open = shown));
  };
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
  print();
}
