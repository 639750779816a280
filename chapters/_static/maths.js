// MathJax obeys the menu settings that any page of this origin has saved, even with its menu
// off, and they can ask for parts that the book does not carry. So give it a name of our own
// to look under. This runs after MathJax's configuration, and before MathJax.
if (window.MathJax) {
  MathJax.startup = {
    ...MathJax.startup,
    ready() {
      MathJax._.ui.menu.Menu.Menu.MENU_STORAGE = "impurity-mathjax-menu";
      MathJax.startup.defaultReady();
    },
  };
}
