// Fetches the game and starts it. The three functions on `window` are what the game asks of its page.
"use strict";

{
  const byId = (id) => document.getElementById(id);
  let hasFailed = false;

  window.showGame = () => {
    byId("cover").hidden = !hasFailed;
  };

  window.showFailure = (why) => {
    if (hasFailed) return;
    hasFailed = true;
    byId("words").textContent = why;
    byId("progress").hidden = true;
    byId("reload").hidden = false;
    byId("cover").hidden = false;
  };

  byId("reload").onclick = () => location.reload();
  byId("game").addEventListener("webglcontextlost", () => {
    showFailure("The browser has taken the graphics away. Reload to go on: each move and edit was saved as you made it.");
  });

  // This kind of canvas is drawn by the processor. As a CSS background, the picture would hold up the game's own
  // graphics while the browser compiled shaders for it.
  const backdrop = new Image();
  backdrop.onload = () => {
    const canvas = byId("backdrop");
    canvas.getContext("2d", { willReadFrequently: true }).drawImage(backdrop, 0, 0, canvas.width, canvas.height);
  };
  backdrop.src = "data:image/svg+xml;base64,@BACKDROP@";

  async function fetchFile(name) {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name} is missing`);
    return response;
  }

  // It is compiled as it comes, whatever type the host gives it.
  async function fetchProgram() {
    const counter = new TransformStream({
      transform(chunk, output) {
        byId("progress").value += chunk.length;
        output.enqueue(chunk);
      },
    });
    const body = (await fetchFile("nightmaze-@VERSION@.wasm")).body.pipeThrough(counter);
    const program = await WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
    performance.mark("fetched");
    return program;
  }

  const asScript = (...parts) => URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));

  async function start() {
    const probe = document.createElement("canvas").getContext("webgl2");
    if (!probe) {
      return showFailure("Nightmaze needs WebGL2, which this browser lacks or has turned off.");
    }
    probe.getExtension("WEBGL_lose_context")?.loseContext();

    const fetchGlue = fetchFile("nightmaze-@VERSION@.js").then((response) => response.text());
    const [glue, program] = await Promise.all([fetchGlue, fetchProgram()]);
    // Workers start from what the page already holds, so they are never of another version.
    const workerScript = asScript(glue, `
      onmessage = (message) => {
        onmessage = null;
        wasm_bindgen({ module_or_path: message.data }).catch(reportError);
      };`);
    window.startWorker = () => {
      const worker = new Worker(workerScript);
      worker.postMessage(program);
      return worker;
    };
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: asScript(glue), onload, onerror }));
    });
    await wasm_bindgen({ module_or_path: program });
  }

  // A page that is not served securely, or whose storage is refused, only goes without working offline.
  const keepForOffline = async () => navigator.serviceWorker.register("offline.js");

  start().then(
    () => keepForOffline().catch(() => {}),
    (error) => showFailure(`Nightmaze could not start: ${error.message}`),
  );
}
