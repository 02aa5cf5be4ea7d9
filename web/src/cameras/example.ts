// The shop of the manual. Its plan is `cameras show examples/shop.svg --paper-scale 1:100 --cell 10cm --save-plan`, so that
// the page opens without the module that reads drawings.

import { type Project, type Zone, newZone } from "./project";
import plan from "./shop.txt?raw";

const [WIDTH, HEIGHT] = [20, 14];

/** The corners are in metres, from the bottom left. */
function zone(
  name: string,
  kind: Zone["kind"],
  [x1, y1, x2, y2]: [number, number, number, number],
  more: Partial<Zone> = {},
): Zone {
  return {
    ...newZone(name, kind, {
      corners: [
        [x1 / WIDTH, 1 - y2 / HEIGHT],
        [x2 / WIDTH, 1 - y1 / HEIGHT],
      ],
    }),
    ...more,
  };
}

export const SHOP: Project = {
  source: {
    map: { name: "example shop", text: plan },
    rosImage: null,
    format: "text",
    clean: false,
    measure: "",
    page: 1,
    layers: "",
    minWall: "",
  },
  touchUps: [],
  zones: [
    zone("entrance", "watch", [8.2, 1.4, 9.8, 2.2], { density: "identify", facing: "0" }),
    zone("till", "watch", [3, 2, 5, 2.9], { density: "recognise", views: "2" }),
    zone("goods door", "watch", [17.6, 10.2, 18.6, 11.6], { density: "recognise" }),
    zone("fitting room", "private", [1.3, 10.3, 3.4, 12.7]),
    zone("toilet", "private", [16.1, 1.3, 18.7, 3.9]),
    zone("window", "glass", [13.8, 5, 14.2, 7.4]),
    zone("shop front", "no-mount", [10.2, 1.2, 13.9, 1.6]),
    zone("counter", "obstacle", [2.6, 3, 5.4, 3.7], { height: "1m" }),
    zone("shelves A", "obstacle", [5.6, 6, 6.4, 10.6], { height: "1.9m" }),
    zone("shelves B", "obstacle", [8.4, 6, 9.2, 10.6], { height: "1.9m" }),
    zone("shelves C", "obstacle", [11.2, 6, 12, 10.6], { height: "1.9m" }),
  ],
  models: [
    { name: "dome", price: "€119.90", fov: "100", vfov: "55", pixels: "2560", range: "20m" },
    { name: "bullet", price: "€169", fov: "50", vfov: "28", pixels: "2688", range: "30m" },
    { name: "fisheye", price: "€389", fov: "360", vfov: "", pixels: "4000", range: "8m" },
  ],
  density: "observe",
  mountHeight: "2.8m",
  goal: "coverage",
  coverage: 95,
  money: "500",
  seconds: 30,
  cameras: [],
};
