// Draws bodies in space. Only this file knows the library, which is loaded with it.

import {
  BufferAttribute,
  BufferGeometry,
  Box3,
  DirectionalLight,
  EdgesGeometry,
  Group,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  OrthographicCamera,
  Scene,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
} from "three";
import { bytesOf } from "../../solver/sketch";

export type Vector = [number, number, number];

/** As the solver gives it. The axes go to the right, to the back and up. */
export interface Body {
  triangles: string;
  balls: Vector[];
}

/** Where a body is wanted, from its place in the assembly. */
export interface Pose {
  offset: Vector;
  isShown: boolean;
}

/** The share of the way that is left after a second. */
const LAG = 0.0005;

export class Stage {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new OrthographicCamera();
  private bodies: { group: Group; middle: Vector3; wanted: Vector3 }[] = [];
  private readonly middle = new Vector3();
  private radius = 1;
  private reach = { now: 1, wanted: 1 };
  private angles = { around: 0.6, above: 0.5 };
  private lastFrame: number | null = null;

  /** It throws if the browser cannot draw in space. */
  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.camera.up.set(0, 0, 1);
    const lamp = new DirectionalLight(0xffffff, 1.6);
    lamp.position.set(-1, 2, 3);
    this.camera.add(lamp, lamp.target);
    const sky = new HemisphereLight(0xffffff, 0x999999, 1.9);
    sky.position.set(0, 0, 1);
    this.scene.add(this.camera, sky);
  }

  show(bodies: Body[], colours: string[]): void {
    this.clear();
    const whole = new Box3();
    this.bodies = bodies.map((body, number) => {
      const group = groupOf(body, colours[number] ?? "#cccccc");
      const box = new Box3().setFromObject(group);
      whole.union(box);
      this.scene.add(group);
      return { group, middle: box.getCenter(new Vector3()), wanted: new Vector3() };
    });
    whole.getCenter(this.middle);
    this.radius = whole.getSize(new Vector3()).length() / 2 || 1;
    this.reach = { now: this.radius, wanted: this.radius };
  }

  /** Each body glides to its pose, and further out from the middle by the share `spread`. */
  arrange(poses: Pose[], spread: number): void {
    let furthest = 0;
    for (const [number, { group, middle, wanted }] of this.bodies.entries()) {
      const { offset = [0, 0, 0], isShown = true } = poses[number] ?? {};
      wanted
        .subVectors(middle, this.middle)
        .multiplyScalar(spread)
        .add(new Vector3(...offset));
      group.visible = isShown;
      if (isShown) furthest = Math.max(furthest, wanted.length());
    }
    this.reach.wanted = this.radius + 0.8 * furthest;
    this.draw();
  }

  /** In radians. */
  turn(around: number, above: number): void {
    const limit = Math.PI / 2 - 0.01;
    this.angles = {
      around: this.angles.around + around,
      above: Math.max(-limit, Math.min(limit, this.angles.above + above)),
    };
    this.draw();
  }

  /** Draws from the next frame on, until everything has come to rest. */
  draw(): void {
    if (this.lastFrame !== null) return;
    this.lastFrame = performance.now();
    this.renderer.setAnimationLoop(() => this.frame());
  }

  close(): void {
    this.clear();
    this.renderer.setAnimationLoop(null);
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private frame(): void {
    const now = performance.now();
    const isStill = matchMedia("(prefers-reduced-motion)").matches;
    const share = isStill ? 1 : 1 - LAG ** ((now - (this.lastFrame ?? now)) / 1000);
    this.reach.now += share * (this.reach.wanted - this.reach.now);
    let left = Math.abs(this.reach.wanted - this.reach.now);
    for (const { group, wanted } of this.bodies) left += group.position.lerp(wanted, share).distanceTo(wanted);
    this.aim();
    this.renderer.render(this.scene, this.camera);
    this.lastFrame = left > 0.005 ? now : null;
    if (this.lastFrame === null) this.renderer.setAnimationLoop(null);
  }

  private aim(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    const { around, above } = this.angles;
    const reach = this.reach.now;
    const way = new Vector3(Math.sin(around) * Math.cos(above), -Math.cos(around) * Math.cos(above), Math.sin(above));
    this.camera.position.copy(this.middle).addScaledVector(way, 4 * reach);
    this.camera.lookAt(this.middle);
    const unit = reach / Math.max(Math.min(width, height), 1);
    const [right, top] = [width * unit, height * unit];
    Object.assign(this.camera, { left: -right, right, top, bottom: -top, near: 0, far: 8 * reach });
    this.camera.updateProjectionMatrix();
  }

  private clear(): void {
    for (const { group } of this.bodies) {
      this.scene.remove(group);
      for (const part of group.children as Mesh<BufferGeometry, MeshLambertMaterial>[]) {
        part.geometry.dispose();
        part.material.dispose();
      }
    }
  }
}

function groupOf({ triangles, balls }: Body, colour: string): Group {
  const group = new Group();
  const material = new MeshLambertMaterial({ color: colour, polygonOffset: true, polygonOffsetFactor: 1 });
  const ball = new SphereGeometry(0.5, 24, 16);
  for (const centre of balls) {
    const mesh = new Mesh(ball, material);
    mesh.position.set(...centre);
    group.add(mesh);
  }
  if (triangles) {
    const corners = new BufferAttribute(new Float32Array(bytesOf(triangles).buffer), 3);
    const surface = new BufferGeometry().setAttribute("position", corners);
    surface.computeVertexNormals();
    const edges = new LineSegments(new EdgesGeometry(surface, 20), new LineBasicMaterial({ color: "#1c2026" }));
    group.add(new Mesh(surface, material), edges);
  }
  return group;
}
