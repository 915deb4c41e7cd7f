// Draws a model at rest with three.js in headless Chromium, and prints the camera as a workspace holds it.
// The browser reaches nothing but a server that this script starts. picture_page.js is what runs in it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join, posix } from "node:path";
import process from "node:process";
import { json } from "node:stream/consumers";
import { parseArgs } from "node:util";

const USAGE = `Usage: node picture.js ENV.hdr MODEL OUT.png [--OPTION=VALUE]...
  --target=X,Y,Z --distance=METRES  By default they frame the model
  --yaw=DEGREES --pitch=DEGREES     By default 10 degrees right of the front, and 8 above the horizon
A .vrm's MToon gets two lights. Colours are linear, and 1,1,1 shows a surface that faces the light in its own colour.
  --light-direction=X,Y,Z           Towards the light (-0.55,0.95,0.7)
  --light-color=R,G,B               (0.8,0.8,0.8)
  --ambient-color=R,G,B             (0.2,0.2,0.2)`;
const OPTION_LENGTHS = {
    target: 3,
    distance: 1,
    yaw: 1,
    pitch: 1,
    "light-direction": 3,
    "light-color": 3,
    "ambient-color": 3,
};
const LIMIT_MS = 600_000;
const IMPORTS = {
    three: "/code/node_modules/three/build/three.module.js",
    "three/addons/": "/code/node_modules/three/examples/jsm/",
    "@pixiv/three-vrm": "/code/node_modules/@pixiv/three-vrm/lib/three-vrm.module.js",
};

/** @typedef {{environment: string, model: string, output: string, options: Record<string, number[]>}} Job */
/** @typedef {{camera: import("./picture_page.js").Camera, png: string} | {error: string}} Answer */

/** @returns {Job} */
function readArguments() {
    const { values, positionals } = parseArgs({
        allowPositionals: true,
        options: Object.fromEntries(Object.keys(OPTION_LENGTHS).map((name) => [name, { type: "string" }])),
    });
    if (positionals.length !== 3) {
        throw new Error(USAGE);
    }
    const options = Object.entries(values).map(([name, text]) => {
        const numbers = String(text).split(",").map(parseFloat);
        if (numbers.length !== OPTION_LENGTHS[name] || !numbers.every(Number.isFinite)) {
            throw new Error(`--${name} takes ${OPTION_LENGTHS[name]} number(s), not "${text}"`);
        }
        return [name, numbers];
    });
    const [environment, model, output] = positionals;
    return { environment, model, output, options: Object.fromEntries(options) };
}

/** @param {Job} job */
function page({ environment, model, options }) {
    const urlOf = (folder, path) => `/${folder}/${encodeURIComponent(basename(path))}`;
    const parameters = JSON.stringify([urlOf("environment", environment), urlOf("model", model), options]);
    return `<!doctype html><link rel="icon" href="data:,">
        <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
        <script type="module">
            const answer = await import("/code/picture_page.js")
                .then(({ draw }) => draw(...${parameters}))
                .catch((error) => ({ error: String(error?.message ?? error) }));
            fetch("/answer", { method: "POST", body: JSON.stringify(answer) });
        </script>`;
}

/**
 * @param {Job} job
 * @param {(answer: Answer) => void} onAnswer
 */
function serve(job, onAnswer) {
    const folders = { code: import.meta.dirname, environment: dirname(job.environment), model: dirname(job.model) };
    return createServer(async (request, response) => {
        try {
            const path = posix.normalize(decodeURIComponent(request.url));
            if (path === "/") {
                response.setHeader("Content-Type", "text/html").end(page(job));
            } else if (path === "/answer") {
                onAnswer(/** @type {Answer} */ (await json(request)));
                response.end();
            } else {
                const [, folder, ...rest] = path.split("/");
                const bytes = await readFile(join(folders[folder], ...rest));
                const type = path.endsWith(".js") ? "text/javascript" : "application/octet-stream";
                response.setHeader("Content-Type", type).end(bytes);
            }
        } catch (error) {
            // The loader would draw on without a missing texture.
            onAnswer({ error: error.message });
            response.writeHead(404).end();
        }
    }).listen(0, "127.0.0.1");
}

/**
 * @param {string} url
 * @param {string} profile
 */
function openBrowser(url, profile) {
    const flags = [
        "--headless",
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-gpu-watchdog",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        `--user-data-dir=${profile}`,
        // Chromium's sandbox does not start for root.
        ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ];
    return spawn("chromium", [...flags, url], { stdio: "ignore", timeout: LIMIT_MS });
}

/**
 * @param {Job} job
 * @returns {Promise<Answer>}
 */
async function drawInBrowser(job) {
    let onAnswer;
    const answer = new Promise((resolve) => (onAnswer = resolve));
    const server = serve(job, onAnswer);
    await once(server, "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    const profile = await mkdtemp(join(tmpdir(), "picture-"));
    const browser = openBrowser(`http://127.0.0.1:${port}/`, profile);
    const ended = once(browser, "exit").then(
        () => ({ error: "Chromium ended without a picture" }),
        (error) => ({ error: `Chromium did not start: ${error.message}` }),
    );
    try {
        return await Promise.race([answer, ended]);
    } finally {
        browser.kill();
        await ended;
        server.close().closeAllConnections();
        await rm(profile, { recursive: true, force: true, maxRetries: 10 });
    }
}

try {
    const job = readArguments();
    const answer = await drawInBrowser(job);
    if ("error" in answer) {
        throw new Error(`${job.model}: ${answer.error}`);
    }
    await writeFile(job.output, answer.png, "base64");
    console.log(JSON.stringify(answer.camera));
} catch (error) {
    console.error(error.message);
    process.exitCode = 2;
}
