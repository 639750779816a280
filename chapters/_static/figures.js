// Swap in the frames that impurity.widgets drew while the book was built.
for (const figure of document.querySelectorAll(".figure-box.live")) {
  const { lines, frames, values } = JSON.parse(figure.querySelector("script").textContent);
  const controls = [...figure.querySelectorAll(".control")];
  // A control is a slider, or else a set of buttons.
  const place = (control) => Number(control.querySelector("[type=range], :checked").value);

  const showValues = () =>
    controls.forEach((control, k) => {
      const value = values[k][place(control)];
      control.querySelector(".value")?.replaceChildren(value);
      control.querySelector("[type=range]")?.setAttribute("aria-valuetext", value);
    });

  figure.addEventListener("input", () => {
    // Frames are stored with the last control changing fastest.
    const [pieces, caption] =
      frames[controls.reduce((sum, c, k) => sum * values[k].length + place(c), 0)];
    figure.querySelector(".frame").src = Book.address(pieces.map((piece) => lines[piece]).join(""));
    figure.querySelector(".readout").textContent = caption;
    showValues();
  });

  showValues();
  for (const input of figure.querySelectorAll("input")) input.disabled = false;
}
