// The page as a window manager: each canvas gets a title, a button for the full screen, and a corner to resize it by.

import { element } from "./notices.js";

/** The least that a user can make of a window's side. */
const MIN_SIDE = 32;

/** @param {HTMLElement} desktop */
export function frameWindows(desktop) {
  let widest = 0;
  document.body.addEventListener("open", (event) => {
    const { target: canvas, detail } = /** @type {CustomEvent<{width: number}>} */ (event);
    if (!(canvas instanceof HTMLCanvasElement)) return;
    // A phone zooms out, since many programs work only at their own size.
    widest = Math.max(widest, detail.width);
    if (widest > screen.width) element("viewport").setAttribute("content", `width=${widest}`);
    desktop.append(frame(canvas));
  });
  // The program keeps the keyboard when a button or the background is clicked.
  document.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && !event.target.closest("canvas, #terminal, p")) event.preventDefault();
  });
}

/** @param {HTMLCanvasElement} canvas */
function frame(canvas) {
  const template = /** @type {HTMLTemplateElement} */ (element("frame"));
  const figure = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  const [title, button, corner] = ["span", "button", ".corner"].map(
    (selector) => /** @type {HTMLElement} */ (figure.querySelector(selector)),
  );
  corner.before(canvas);
  const follow = () => {
    title.textContent = canvas.ariaLabel;
    figure.hidden = canvas.style.display === "none";
    if (!figure.contains(canvas) && !figure.querySelector("p")) figure.remove();
  };
  new MutationObserver(follow).observe(canvas, { attributes: true });
  new MutationObserver(follow).observe(figure, { childList: true });

  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => canvas.requestFullscreen().then(() => canvas.focus()));
  corner.addEventListener("pointerdown", (start) => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    corner.setPointerCapture(start.pointerId);
    corner.onlostpointercapture = () => (corner.onpointermove = null);
    corner.onpointermove = ({ clientX, clientY }) => {
      // The window stays in the middle, so it grows on both sides.
      const wanted = [width + 2 * (clientX - start.clientX), height + clientY - start.clientY];
      const [across, down] = wanted.map((side) => Math.max(Math.round(side), MIN_SIDE));
      Object.assign(canvas.style, { width: `${across}px`, aspectRatio: `${across} / ${down}` });
    };
  });
  return figure;
}
