// Added to every served page: reloads it after a good build, and shows what the last build reported.
"use strict";

{
  const POLL_MILLISECONDS = 300;
  const { site } = document.currentScript.dataset;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const [summary, text] = [make("summary"), make("pre")];
  const panel = make("details", { id: "diagnostics", hidden: true });
  panel.append(summary, text);
  document.body.append(panel);
  document.head.append(make("link", { rel: "stylesheet", href: "/_serve/live.css" }));

  const link = make("a", { href: "/play.html", textContent: "At the table" });
  if (location.pathname === "/play.html") link.ariaCurrent = "page";
  document.querySelector("header nav")?.append(link);

  let seen = "";
  const poll = async () => {
    try {
      const response = await fetch(`/_serve/state?seen=${seen}`);
      if (response.status === 200) {
        const state = await response.json();
        if (state.site !== site) return location.reload();
        seen = state.attempt;
        panel.hidden = !state.report;
        panel.open = state.failed;
        panel.className = state.failed ? "failed" : "";
        summary.textContent = state.summary;
        text.textContent = state.report;
      }
    } catch {
      // The server is stopped, and may come back.
    }
    setTimeout(poll, POLL_MILLISECONDS);
  };
  poll();
}
