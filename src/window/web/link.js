// The program's side of a window, on the page or in a worker: its context, its frames and its timers.

/** @import {Attachment, Input, Request} from "./canvas.js" */

/** Frames are drawn offscreen and only copied here. */
const PLAIN = { alpha: false, antialias: false, depth: false, stencil: false };

/** @param {HTMLCanvasElement | OffscreenCanvas} canvas */
function contextOf(canvas) {
  const context = /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2", PLAIN));
  // A browser offers this where OpenGL's own convention makes flat varyings slow, as on Metal and Direct3D.
  const provoking = context?.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  return context;
}

export function offscreenContext() {
  return contextOf(new OffscreenCanvas(1, 1));
}

/**
 * What a window can fill without the user's leave: the page, below any `--bar` that its style declares.
 * @param {number} axis
 */
export function pageSide(axis) {
  const root = document.documentElement;
  const bar = parseFloat(getComputedStyle(root).getPropertyValue("--bar")) || 0;
  return axis ? root.clientHeight - bar : root.clientWidth;
}

export class Link {
  #canvas;
  #port;
  /** @type {((input: Input) => void) | undefined} */
  #listener;
  /** @type {WebGL2RenderingContext | null} */
  #context = null;
  #title = "";
  #wantsFrame = false;
  #hasEnded = false;
  #isGlut;
  #fillsScreen = false;
  #fillsPage = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #alarm;
  width = 1;
  height = 1;
  scale = 1;

  /** @param {Attachment} attachment */
  constructor({ canvas, port, shape, isGlut }) {
    this.#isGlut = isGlut;
    this.#canvas = canvas;
    this.#port = port;
    this.#reshape(shape);
    canvas.addEventListener("webglcontextlost", () => this.end(undefined));
  }

  context() {
    this.#context = contextOf(this.#canvas);
    return this.#context;
  }

  /** @param {(input: Input) => void} listener */
  listen(listener) {
    this.#listener = listener;
    this.#port.onmessage = (/** @type {MessageEvent<Input>} */ { data: input }) => {
      if (input.type !== "resize" || this.#reshape(input)) this.#deliver(input);
    };
  }

  /** Gives the canvas the pixels that it covers, which blanks it if they are others. */
  fit() {
    if (this.#canvas.width !== this.width) this.#canvas.width = this.width;
    if (this.#canvas.height !== this.height) this.#canvas.height = this.height;
  }

  requestFrame() {
    if (this.#wantsFrame) return;
    this.#wantsFrame = true;
    requestAnimationFrame(() => {
      this.#wantsFrame = false;
      this.fit();
      this.#deliver({ type: "frame" });
    });
  }

  wake() {
    setTimeout(() => this.#deliver({ type: "wake" }));
  }

  /** @param {number | undefined} milliseconds */
  setAlarm(milliseconds) {
    clearTimeout(this.#alarm);
    if (milliseconds === undefined) return;
    // A longer delay would overflow, and ring at once.
    this.#alarm = setTimeout(() => this.#deliver({ type: "alarm" }), Math.min(Math.ceil(milliseconds), 2 ** 30));
  }

  /** @param {string} title */
  setTitle(title) {
    if (title !== this.#title) this.#ask({ type: "title", title });
    this.#title = title;
  }

  get isFullscreen() {
    return this.#fillsScreen || this.#fillsPage;
  }

  /** @param {boolean} isOn */
  setFullscreen(isOn) {
    this.#ask({ type: "fullscreen", isOn });
  }

  /**
   * Fills the page, for a program that counts on a full screen which the browser may refuse.
   * @param {boolean} isOn
   */
  setStretched(isOn) {
    this.#fillsPage = isOn;
    const height = "calc(100% - var(--bar, 0px))";
    const filling = { position: "fixed", inset: "auto 0 0", minWidth: "100%", minHeight: height, maxHeight: height };
    const style = Object.fromEntries(Object.entries(filling).map(([name, value]) => [name, isOn ? value : ""]));
    this.#ask({ type: "style", style });
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#ask({ type: "style", style: { display: isVisible ? "" : "none" } });
  }

  /** @param {string} cursor */
  setCursor(cursor) {
    this.#ask({ type: "style", style: { cursor } });
  }

  /** @param {boolean} isOn */
  allowTextInput(isOn) {
    this.#ask({ type: "typing", isOn });
  }

  /** @param {number[]} box its left, top, width and height in pixels */
  placeTextInput(...box) {
    this.#ask({ type: "field", box: box.map((length) => length / this.scale) });
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  askForSize(width, height) {
    const style = { width: `${width / this.scale}px`, maxWidth: "100%", aspectRatio: `${width} / ${height}` };
    this.#ask({ type: "style", style });
  }

  /**
   * A worker knows of no screen.
   * @param {number} axis
   */
  screenSide(axis) {
    if (typeof screen === "undefined") return 0;
    return this.#isGlut ? pageSide(axis) : (axis ? screen.height : screen.width) * this.scale;
  }

  /** Ends a further window, and says nothing of it. */
  close() {
    this.#hasEnded = true;
    this.#listener = undefined;
    this.#ask({ type: "end", isClosed: true });
  }

  /** @param {string | undefined} failure */
  end(failure) {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    // Any call may fail on a lost context, in words that would mislead.
    const isLost = this.#context?.isContextLost();
    const lost = "The browser has reset its graphics. Reload the page to start again.";
    this.#ask({ type: "end", failure: isLost ? lost : failure, isLost });
  }

  /** @param {Request} request */
  #ask(request) {
    this.#port.postMessage(request);
  }

  /**
   * Says whether anything has changed. A canvas that is not on show keeps its size.
   * @param {Input} shape
   */
  #reshape({ x, y, scale = 1, isFullscreen = false }) {
    const now = { width: x || this.width, height: y || this.height, scale };
    const isReshaped = Object.entries(now).some(([name, value]) => Reflect.get(this, name) !== value);
    const hasChanged = isReshaped || isFullscreen !== this.#fillsScreen;
    Object.assign(this, now);
    this.#fillsScreen = isFullscreen;
    return hasChanged;
  }

  /** @param {Input} input */
  #deliver(input) {
    if (this.#hasEnded) return;
    try {
      this.#listener?.(input);
    } catch (error) {
      if (!this.#context?.isContextLost()) reportError(error);
      this.end(`The program has failed: ${error}`);
    }
  }
}
