// Sphinx's usual scores, with a bonus for a heading that holds the whole phrase.
// biome-ignore lint/correctness/noUnusedVariables: Sphinx's search reads it
var Scorer = {
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
  score([, title, , , score]) {
    const phrase = new URLSearchParams(location.search).get("q").trim().toLowerCase();
    return score + (title.toLowerCase().includes(phrase) ? 20 : 0);
  },
};
