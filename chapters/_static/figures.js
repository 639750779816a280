// Swap in the frames that impurity.widgets drew while the book was built.
for (const figure of document.querySelectorAll(".figure-box.live")) {
  const { lines, frames, values } = JSON.parse(figure.querySelector("script").textContent);
  const sliders = [...figure.querySelectorAll("input")];

  const showValues = () =>
    sliders.forEach((slider, k) => {
      slider.nextElementSibling.textContent = values[k][slider.value];
      slider.setAttribute("aria-valuetext", values[k][slider.value]);
    });

  figure.addEventListener("input", () => {
    // Frames are stored with the last control changing fastest.
    const place = sliders.reduce((sum, s, k) => sum * values[k].length + s.valueAsNumber, 0);
    const [pieces, caption] = frames[place];
    const svg = pieces.map((piece) => lines[piece]).join("");
    figure.querySelector(".frame").src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    figure.querySelector(".readout").textContent = caption;
    showValues();
  });

  showValues();
  for (const slider of sliders) slider.disabled = false;
}
