// A picture that reports where it is pressed, dragged or steered by the arrow keys.
// The element outlives each redrawing, so that a drag is not dropped halfway.
Book.handle = (name, moved) => {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const image = Book.element("img", { className: "sketch", draggable: false });
  const point = Book.element("input", { type: "hidden", name });
  const pad = Book.element("div", { className: "handle" }, image, point);
  let step = [0, 0];
  const go = (x, y) => {
    point.value = `${x} ${y}`;
    moved();
  };
  const follow = (event) => {
    const box = image.getBoundingClientRect();
    const scale = image.naturalWidth / box.width;
    go((event.clientX - box.left) * scale, (event.clientY - box.top) * scale);
  };
  image.addEventListener("pointerdown", (event) => {
    image.setPointerCapture(event.pointerId);
    follow(event);
  });
  image.addEventListener(
    "pointermove",
    (event) => image.hasPointerCapture(event.pointerId) && follow(event),
  );
  pad.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    go(...point.value.split(" ").map((at, k) => Number(at) + ARROWS[event.key][k] * step[k]));
  });
  return (part) => {
    Object.assign(image, { src: Book.address(part.svg), alt: part.alt });
    [point.value, step] = [part.value, part.step];
    const ariaLabel = Book.say("A picture to drag. The arrow keys move it too.");
    if (step.some(Boolean)) Object.assign(pad, { tabIndex: 0, role: "application", ariaLabel });
    return pad;
  };
};
