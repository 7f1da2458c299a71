// The page's side of a window: it sends a canvas's input down a port, and does what the program asks.

/**
 * What `input.rs` reads. Places are in the canvas's pixels, and `modifiers` has bits for Shift, Ctrl, Alt and Meta.
 * @typedef {{type: string, x?: number, y?: number, id?: number, amount?: number, key?: string, code?: string,
 *   text?: string, modifiers?: number, scale?: number, isFullscreen?: boolean}} Input
 * @typedef {{type: "end", failure?: string, isLost?: boolean, isClosed?: boolean}} End
 * @typedef {{type: "title", title: string} | {type: "fullscreen", isOn: boolean} | End
 *   | {type: "style", style: Record<string, string>} | {type: "typing", isOn: boolean}
 *   | {type: "field", box: number[]}} Request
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
  const typing = new Typing(canvas, send, signal);
  sendKeys([canvas, typing.input], send, isGlut);
  sendWheel(canvas, send, placeOf, signal);
  port.onmessage = (/** @type {MessageEvent<Request>} */ { data: request }) => {
    if (signal?.aborted) return;
    if (request.type === "end") return onEnd(request);
    if (request.type === "title") {
      canvas.ariaLabel = request.title;
      if (ownsTitle) document.title = request.title;
    } else if (request.type === "style") {
      Object.assign(canvas.style, request.style);
    } else if (request.type === "typing") {
      typing.allow(request.isOn);
    } else if (request.type === "field") {
      typing.place(request.box);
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
 * @param {[HTMLCanvasElement, HTMLInputElement]} targets the canvas, and what has its keys in a text field
 * @param {(input: Input) => void} send
 * @param {boolean} isGlut
 */
function sendKeys(targets, send, isGlut) {
  /** @param {KeyboardEvent} event */
  const follow = (event) => {
    const { type, key, code } = event;
    const isInField = event.target === targets[1];
    // These belong to an input method, an accent or a phone's keyboard.
    if (isInField && (event.isComposing || event.keyCode === 229 || /^(Dead|Unidentified)$/.test(key))) return;
    const [isCharacter, isAltGraph] = [[...key].length === 1, event.getModifierState("AltGraph")];
    const isCommand = (event.ctrlKey || event.metaKey) && !isAltGraph;
    const isCombined = isCommand || (event.altKey && !isAltGraph);
    if (type === "keydown" && isCombined && !isCharacter && !isGlut && !isInField) return;
    const modifiers = modifiersOf(event) & (isAltGraph ? 1 : 15);
    send({ type, key, code, text: isCharacter && !isCommand ? key : undefined, modifiers });
    // The field would otherwise get these a second time, as edits.
    if (isInField && (key === "Backspace" || (isCharacter && !isCommand))) event.preventDefault();
    // These would scroll the page, or search it.
    if (!isCombined && (isCharacter || /^(Arrow|Page|Home|End|Backspace)/.test(key))) event.preventDefault();
    if (isGlut && !isCombined && (/^F\d/.test(key) || (key === "Tab" && !event.shiftKey))) event.preventDefault();
  };
  for (const target of /** @type {HTMLElement[]} */ (targets)) {
    target.addEventListener("keydown", follow);
    target.addEventListener("keyup", follow);
    target.addEventListener("blur", ({ relatedTarget }) => {
      if (!targets.some((other) => other === relatedTarget)) send({ type: "blur", modifiers: 0 });
    });
  }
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
  // Chromium gives a notch in pixels. Firefox gives it in lines, as many as the system likes, and also as 120 in
  // `wheelDeltaY`, but only if `deltaMode` is read first.
  const pixelsPerNotch = navigator.userAgent.includes("Windows") ? 100 : 120;
  /** @param {WheelEvent & {wheelDeltaY?: number}} event */
  const follow = (event) => {
    if (event.metaKey || (event.ctrlKey && isControlDown)) return;
    event.preventDefault();
    const { deltaMode, deltaY } = event;
    send({ type: "mousemove", ...placeOf(event) });
    if (event.ctrlKey) send({ type: "pinch", amount: Math.exp(-deltaY / 100) });
    else if (deltaMode === WheelEvent.DOM_DELTA_PIXEL) send({ type: "wheel", amount: -deltaY / pixelsPerNotch });
    else send({ type: "wheel", amount: (event.wheelDeltaY ?? 0) / 120 || -Math.sign(deltaY) });
  };
  canvas.addEventListener("wheel", follow, { passive: false });
}

/**
 * A canvas gets no input method, phone's keyboard or pasted text. So while the program has a text field, an unseen
 * input lies over that and has the focus.
 */
class Typing {
  /** It is in the document only while the user types. */
  input = document.createElement("input");
  #canvas;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(input: Input) => void} send
   * @param {AbortSignal | undefined} signal
   */
  constructor(canvas, send, signal) {
    const { input } = this;
    this.#canvas = canvas;
    Object.assign(input, {
      tabIndex: -1,
      ariaLabel: "Text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
    });
    // An iPhone zooms in on smaller letters.
    input.style.cssText = "position:fixed;opacity:0;pointer-events:none;border:0;padding:0;font-size:16px";
    const type = (/** @type {string} */ text) => text && send({ type: "text", text: text.replace(/\p{Cc}+/gu, " ") });

    input.addEventListener("compositionupdate", ({ data }) => send({ type: "composing", text: data }));
    input.addEventListener("compositionend", ({ data }) => {
      send({ type: "composing", text: "" });
      type(data);
      input.value = "";
    });
    // A phone's keyboard says what it does, and not which key is pressed.
    input.addEventListener("beforeinput", (event) => {
      if (/composition/i.test(event.inputType)) return;
      event.preventDefault();
      if (event.inputType.startsWith("insert")) type(event.data ?? "");
      if (event.inputType !== "deleteContentBackward") return;
      for (const type of ["keydown", "keyup"]) send({ type, key: "Backspace", code: "Backspace" });
    });
    /** @param {ClipboardEvent} event */
    const paste = (event) => {
      // In full screen the canvas keeps the focus.
      if (!input.isConnected || (document.activeElement !== input && document.activeElement !== canvas)) return;
      event.preventDefault();
      type(event.clipboardData?.getData("text/plain") ?? "");
    };
    document.addEventListener("paste", paste, { signal });

    canvas.addEventListener("focus", () => input.isConnected && input.focus({ preventScroll: true }));
    signal?.addEventListener("abort", () => input.remove());
  }

  /** @param {boolean} isOn */
  allow(isOn) {
    const [from, to] = isOn ? [this.#canvas, this.input] : [this.input, this.#canvas];
    const hadFocus = document.activeElement === from;
    if (isOn) this.#canvas.after(this.input);
    else this.input.remove();
    if (hadFocus) to.focus({ preventScroll: true });
  }

  /** @param {number[]} box the field's left, top, width and height on the canvas */
  place([x, y, width, height]) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const lengths = Object.entries({ left: left + x, top: top + y, width, height });
    for (const [name, length] of lengths) this.input.style.setProperty(name, `${length}px`);
  }
}
