// Copies each quantum that it is given to the page, with its frame.

registerProcessor(
  "tap",
  class extends AudioWorkletProcessor {
    process([planes]) {
      if (planes.length > 0) this.port.postMessage({ frame: currentFrame, planes });
      return true;
    }
  },
);
