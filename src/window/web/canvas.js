// The page's side of a window: it sends a canvas's input down a port, and does what the program asks.

/**
 * What `input.rs` reads. Places are in the canvas's pixels, and `modifiers` has bits for Shift, Ctrl, Alt and Meta.
 * @typedef {{type: string, x?: number, y?: number, id?: number, amount?: number, key?: string, code?: string,
 *   text?: string, modifiers?: number, scale?: number, isFullscreen?: boolean}} Input
 * @typedef {{type: "end", failure?: string, isLost?: boolean, isClosed?: boolean}} End
 * @typedef {{type: "title", title: string} | {type: "fullscreen", isOn: boolean} | End
 *   | {type: "style", style: Record<string, string>}} Request
 * @typedef {(event: MouseEvent) => {x: number, y: number, modifiers: number}} Locator
 * @typedef {{canvas: HTMLCanvasElement | OffscreenCanvas, port: MessagePort, shape: Input, isGlut?: boolean}} Attachment
 */

/**
 * Attaches the canvas with this id or, with none, a new one. That gets an `open` event, at which the page may move it.
 * @param {string | undefined} id
 * @param {number} width
 * @param {number} height
 * @param {boolean} isFirst Of its program's windows.
 * @param {boolean} isGlut
 */
export function attachById(id, width, height, isFirst, isGlut) {
  const canvas = id ? document.getElementById(id) : document.body.appendChild(document.createElement("canvas"));
  if (!(canvas instanceof HTMLCanvasElement)) throw new Error(`the page has no canvas with the id '${id}'`);
  // Its layout must not follow its pixels, since those follow its layout.
  Object.assign(canvas.style, { contain: "size", containIntrinsicSize: `${width}px ${height}px` });
  if (!id) {
    Object.assign(canvas.style, { width: `${width}px`, maxWidth: "100%", aspectRatio: `${width} / ${height}` });
    canvas.dispatchEvent(new CustomEvent("open", { bubbles: true, detail: { width } }));
    if (isFirst) takeKeys(canvas);
  }
  const listening = new AbortController();
  const onEnd = (/** @type {End} */ { failure, isClosed }) => {
    listening.abort();
    if (isClosed) {
      if (id) return;
      // A browser allows only a few contexts, and would take away one that is in use.
      canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
      return canvas.remove();
    }
    const note = Object.assign(document.createElement("p"), { role: "alert" });
    note.textContent = failure ?? "The program has ended.";
    canvas.replaceWith(note);
  };
  return attach(canvas, { onEnd, ownsTitle: isFirst && !id, isGlut, signal: listening.signal });
}

/**
 * Gives a canvas the keyboard, unless that would take it from a page round this one.
 * @param {HTMLCanvasElement} canvas
 */
export function takeKeys(canvas) {
  canvas.tabIndex = 0;
  if (window.top === window || document.hasFocus()) canvas.focus({ preventScroll: true });
}

/**
 * A program for GLUT knows of no scaled screens, so its pixels are the page's logical ones.
 * @param {HTMLCanvasElement} canvas
 * @param {{onEnd: (end: End) => void, ownsTitle?: boolean, isGlut?: boolean, signal?: AbortSignal}} options
 * @returns {Attachment}
 */
export function attach(canvas, { onEnd, ownsTitle, isGlut = false, signal }) {
  const { port1: port, port2 } = new MessageChannel();
  const scale = () => (isGlut ? 1 : devicePixelRatio);
  const send = (/** @type {Input} */ input) => port.postMessage(input);
  /** @type {Locator} */
  const placeOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [event.clientX - left - canvas.clientLeft, event.clientY - top - canvas.clientTop];
    return { x: x * scale(), y: y * scale(), modifiers: modifiersOf(event) };
  };
  /** @type {ResizeObserverSize | undefined} */
  let covered;
  const shape = () => {
    const x = isGlut ? canvas.clientWidth : physicalLength(canvas.clientWidth, covered?.inlineSize);
    const y = isGlut ? canvas.clientHeight : physicalLength(canvas.clientHeight, covered?.blockSize);
    return { type: "resize", x, y, scale: scale(), isFullscreen: document.fullscreenElement === canvas };
  };
  const sendShape = () => send(shape());
  const watchScale = () => {
    sendShape();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchScale, { once: true, signal });
  };
  const observer = new ResizeObserver(([entry]) => {
    covered = entry.devicePixelContentBoxSize?.[0];
    sendShape();
  });
  observer.observe(canvas);
  signal?.addEventListener("abort", () => observer.disconnect());
  document.addEventListener("fullscreenchange", sendShape, { signal });
  document.addEventListener("visibilitychange", () => send({ type: document.visibilityState }), { signal });
  watchScale();

  canvas.tabIndex = 0;
  Object.assign(canvas.style, { touchAction: "none", outline: "none" });
  sendPointers(canvas, send, placeOf);
  sendKeys(canvas, send, isGlut);
  sendWheel(canvas, send, placeOf, signal);
  port.onmessage = (/** @type {MessageEvent<Request>} */ { data: request }) => {
    if (signal?.aborted) return;
    if (request.type === "end") return onEnd(request);
    if (request.type === "title") {
      canvas.ariaLabel = request.title;
      if (ownsTitle) document.title = request.title;
    } else if (request.type === "style") {
      Object.assign(canvas.style, request.style);
    } else if (document.fullscreenEnabled && (!request.isOn || navigator.userActivation.isActive)) {
      // The browser refuses unless the user has just done something.
      (request.isOn ? canvas.requestFullscreen() : document.exitFullscreen()).catch(sendShape);
    }
  };
  return { canvas, port: port2, shape: shape(), isGlut };
}

/**
 * Logical lengths are rounded, so at a scale such as 1.5 they can be a pixel out, which blurs the whole canvas.
 * @param {number} logical
 * @param {number | undefined} reported Safari has none, and that of an emulated device is not scaled.
 */
function physicalLength(logical, reported) {
  const estimate = Math.round(logical * devicePixelRatio);
  return reported && Math.abs(reported - estimate) <= Math.ceil(devicePixelRatio) ? reported : estimate;
}

/** @param {MouseEvent | KeyboardEvent} event */
const modifiersOf = (event) => +event.shiftKey | (+event.ctrlKey << 1) | (+event.altKey << 2) | (+event.metaKey << 3);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(input: Input) => void} send
 * @param {Locator} placeOf
 */
function sendPointers(canvas, send, placeOf) {
  let held = 0;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.type === "pointerdown") {
      canvas.focus({ preventScroll: true });
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    }
    if (event.pointerType === "touch") return send({ type: event.type, id: event.pointerId, ...placeOf(event) });
    send({ type: "mousemove", ...placeOf(event) });
    // A second button comes as a move, and a drag that began elsewhere is not ours.
    const buttons = held || event.type === "pointerdown" ? event.buttons & 7 : 0;
    for (const id of [0, 1, 2].filter((id) => ((held ^ buttons) >> id) & 1)) {
      send({ type: (buttons >> id) & 1 ? "mousedown" : "mouseup", id });
    }
    held = buttons;
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, follow);
  }
  canvas.addEventListener("pointerleave", () => send({ type: "mouseleave" }));
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Function keys, Tab and combinations keep their meaning for the browser. A program for GLUT was written to have the
 * first two, and Shift+Tab is the way out of it.
 * @param {HTMLCanvasElement} canvas
 * @param {(input: Input) => void} send
 * @param {boolean} isGlut
 */
function sendKeys(canvas, send, isGlut) {
  /** @param {KeyboardEvent} event */
  const follow = (event) => {
    const { type, key, code } = event;
    const [isCharacter, isAltGraph] = [[...key].length === 1, event.getModifierState("AltGraph")];
    const isCommand = (event.ctrlKey || event.metaKey) && !isAltGraph;
    const isCombined = isCommand || (event.altKey && !isAltGraph);
    if (type === "keydown" && isCombined && !isCharacter && !isGlut) return;
    const modifiers = modifiersOf(event) & (isAltGraph ? 1 : 15);
    send({ type, key, code, text: isCharacter && !isCommand ? key : undefined, modifiers });
    // These would scroll the page, or search it.
    if (!isCombined && (isCharacter || /^(Arrow|Page|Home|End|Backspace)/.test(key))) event.preventDefault();
    if (isGlut && !isCombined && (/^F\d/.test(key) || (key === "Tab" && !event.shiftKey))) event.preventDefault();
  };
  canvas.addEventListener("keydown", follow);
  canvas.addEventListener("keyup", follow);
  canvas.addEventListener("blur", () => send({ type: "blur", modifiers: 0 }));
}

/**
 * A touchpad's pinch comes as Ctrl and the wheel. With the key really down, that is the browser's own zoom.
 * @param {HTMLCanvasElement} canvas
 * @param {(input: Input) => void} send
 * @param {Locator} placeOf
 * @param {AbortSignal | undefined} signal
 */
function sendWheel(canvas, send, placeOf, signal) {
  let isControlDown = false;
  for (const type of /** @type {const} */ (["keydown", "keyup", "pointermove"])) {
    window.addEventListener(type, (event) => (isControlDown = event.ctrlKey), { signal });
  }
  /** @param {WheelEvent} event */
  const follow = (event) => {
    if (event.metaKey || (event.ctrlKey && isControlDown)) return;
    event.preventDefault();
    const { deltaMode, deltaY } = event;
    send({ type: "mousemove", ...placeOf(event) });
    if (event.ctrlKey) send({ type: "pinch", amount: Math.exp(-deltaY / 100) });
    else if (deltaMode === WheelEvent.DOM_DELTA_PIXEL) send({ type: "scroll", amount: -deltaY / 2 });
    else send({ type: "wheel", amount: -Math.sign(deltaY) });
  };
  canvas.addEventListener("wheel", follow, { passive: false });
}
