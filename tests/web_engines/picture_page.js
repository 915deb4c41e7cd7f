// The part of picture.js that runs in the browser.
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";

const WIDTH = 640;
const HEIGHT = 480;
const FIELD_OF_VIEW = 30;
const MARGIN = 1.04;
const { degToRad } = THREE.MathUtils;

/** @typedef {{target: number[], distance: number, yaw: number, pitch: number}} Camera As in engine/view/camera.h. */
/** @typedef {Record<string, number[] | undefined>} Options */

/** @param {{yaw: number, pitch: number}} camera */
function rotationOf({ yaw, pitch }) {
    return new THREE.Quaternion().setFromEuler(new THREE.Euler(degToRad(-pitch), degToRad(yaw), 0, "YXZ"));
}

/**
 * Fills in what the options leave open, so that every corner of the bounds is in view.
 * @param {Options} options
 * @param {THREE.Box3} bounds
 * @param {number} frontYaw
 * @returns {Camera}
 */
function chooseCamera(options, bounds, frontYaw) {
    const [yaw] = options.yaw ?? [frontYaw + 10];
    const [pitch] = options.pitch ?? [8];
    const target = options.target ?? bounds.getCenter(new THREE.Vector3()).toArray();
    const toView = rotationOf({ yaw, pitch }).invert();
    const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
        const side = (axis) => ((corner >> axis) & 1 ? bounds.max : bounds.min);
        const offset = target.map((value, axis) => side(axis).getComponent(axis) - value);
        const { x, y, z } = new THREE.Vector3(...offset).applyQuaternion(toView);
        const halfHeight = Math.max(Math.abs(y), (Math.abs(x) * HEIGHT) / WIDTH) * MARGIN;
        return z + halfHeight / Math.tan(degToRad(FIELD_OF_VIEW / 2));
    });
    const [distance] = options.distance ?? [Math.max(...distances)];
    return { target, distance, yaw, pitch };
}

/**
 * @param {Camera} camera
 * @param {THREE.Box3} bounds
 */
function createView(camera, bounds) {
    const rotation = rotationOf(camera);
    const eye = new THREE.Vector3(0, 0, camera.distance).applyQuaternion(rotation);
    eye.add(new THREE.Vector3(...camera.target));
    const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
    const reach = eye.distanceTo(center) + radius + camera.distance;
    const view = new THREE.PerspectiveCamera(FIELD_OF_VIEW, WIDTH / HEIGHT, camera.distance / 50, reach);
    view.position.copy(eye);
    view.quaternion.copy(rotation);
    return view;
}

/**
 * MToon ignores environment maps. An intensity of pi undoes the division in three.js's Lambert term.
 * @param {Options} options
 */
function createToonLights(options) {
    const color = (name, grey) => new THREE.Color().fromArray(options[name] ?? [grey, grey, grey]);
    const light = new THREE.DirectionalLight(color("light-color", 0.8), Math.PI);
    light.position.fromArray(options["light-direction"] ?? [-0.55, 0.95, 0.7]);
    return [light, new THREE.AmbientLight(color("ambient-color", 0.2), Math.PI)];
}

/**
 * As in Rigscope, toon and unlit colours are not tone mapped, and other materials have only the environment.
 * @param {THREE.Material} material
 */
function separateLighting(material) {
    if (!(material instanceof THREE.MeshStandardMaterial)) {
        material.toneMapped = false;
        return;
    }
    material.onBeforeCompile = (shader) => {
        const lights = "#include <lights_fragment_begin>";
        const dark = "irradiance = reflectedLight.directDiffuse = reflectedLight.directSpecular = vec3(0.0);";
        shader.fragmentShader = shader.fragmentShader.replace(lights, `${lights}\n${dark}`);
    };
}

/** @param {string} url */
async function loadModel(url) {
    const loader = new GLTFLoader();
    if (/\.vrm$/i.test(url)) {
        loader.register((parser) => new VRMLoaderPlugin(parser));
    }
    const { scene, userData } = await loader.loadAsync(url);
    // This sets MToon's uniforms. Updating the whole VRM would also move it out of its rest pose.
    userData.vrm?.materials?.forEach((material) => material.update?.(0));
    scene.traverse((object) => {
        object.frustumCulled = false;
        if (userData.vrm && object instanceof THREE.Mesh) {
            [object.material].flat().forEach(separateLighting);
        }
        if (object instanceof THREE.Light) {
            object.layers.disableAll();
        }
    });
    scene.updateMatrixWorld(true);
    return { root: scene, vrm: userData.vrm };
}

/**
 * @param {string} environmentUrl
 * @param {string} modelUrl
 * @param {Options} options
 * @returns {Promise<{camera: Camera, png: string}>} The PNG is in base64.
 */
export async function draw(environmentUrl, modelUrl, options) {
    const { root, vrm } = await loadModel(modelUrl);
    const bounds = new THREE.Box3().setFromObject(root, true);
    if (bounds.isEmpty()) {
        throw new Error("There is nothing to draw");
    }
    // A VRM 0.x faces -Z.
    const camera = chooseCamera(options, bounds, vrm?.meta.metaVersion === "0" ? 180 : 0);

    const scene = new THREE.Scene().add(root, ...(vrm ? createToonLights(options) : []));
    scene.environment = await new HDRLoader().loadAsync(environmentUrl);
    scene.environment.mapping = THREE.EquirectangularReflectionMapping;
    scene.background = new THREE.Color(0, 0, 0);

    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.debug.onShaderError = (gl, program, _vertex, fragment) => {
        throw new Error(`A shader failed: ${gl.getProgramInfoLog(program)} ${gl.getShaderInfoLog(fragment)}`);
    };
    renderer.setSize(WIDTH, HEIGHT);
    renderer.toneMapping = THREE.NeutralToneMapping;
    renderer.toneMappingExposure = 1;
    renderer.outputColorSpace = THREE.SRGBColorSpace;
    renderer.render(scene, createView(camera, bounds));
    const png = renderer.domElement.toDataURL("image/png").split(",")[1];
    if (renderer.getContext().isContextLost()) {
        throw new Error("The WebGL context was lost");
    }
    return { camera, png };
}
