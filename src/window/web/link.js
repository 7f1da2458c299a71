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
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #alarm;
  width = 1;
  height = 1;
  scale = 1;
  isFullscreen = false;

  /** @param {Attachment} attachment */
  constructor({ canvas, port, shape }) {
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

  requestFrame() {
    if (this.#wantsFrame) return;
    this.#wantsFrame = true;
    requestAnimationFrame(() => {
      this.#wantsFrame = false;
      if (this.#canvas.width !== this.width) this.#canvas.width = this.width;
      if (this.#canvas.height !== this.height) this.#canvas.height = this.height;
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

  /** @param {boolean} isOn */
  setFullscreen(isOn) {
    this.#ask({ type: "fullscreen", isOn });
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#ask({ type: "style", style: { display: isVisible ? "" : "none" } });
  }

  /** @param {string} cursor */
  setCursor(cursor) {
    this.#ask({ type: "style", style: { cursor } });
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  askForSize(width, height) {
    const style = { width: `min(100%, ${width / this.scale}px)`, aspectRatio: `${width} / ${height}` };
    this.#ask({ type: "style", style });
  }

  /**
   * A worker knows of no screen.
   * @param {number} axis
   */
  screenSide(axis) {
    return typeof screen === "undefined" ? 0 : (axis ? screen.height : screen.width) * this.scale;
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
    const now = { width: x || this.width, height: y || this.height, scale, isFullscreen };
    const hasChanged = Object.entries(now).some(([name, value]) => Reflect.get(this, name) !== value);
    Object.assign(this, now);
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
