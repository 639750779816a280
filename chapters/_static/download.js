// Opened from a file, a browser shows a notebook's JSON in place of saving it, and a page may
// fetch nothing. So each notebook also comes as a script, which hands its text to Book.save.
document.querySelector(".download [href$='.ipynb']")?.addEventListener("click", (event) => {
  event.preventDefault();
  document.head.append(Book.element("script", { src: `${event.currentTarget.href}.js` }));
});

// The PDF is made after the pages, so pdf.js calls this once there is one.
Book.offer = (link) => {
  document.querySelector(".download")?.append(Book.element("a", { ...link, download: "" }));
};
