/** Has the browser keep every file of the page, once the first answer is there, so that its download never has to wait. */
export function keepForOffline(root: HTMLElement): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  const observer = new MutationObserver(() => {
    if (!root.querySelector(".result[aria-busy=false] h2")) return;
    observer.disconnect();
    // Without it the page works as before, while it is online.
    navigator.serviceWorker.register("./offline.js").catch(() => undefined);
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
}
