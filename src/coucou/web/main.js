/** Starts the page that the address names: the front page, a table or its shared screen. */

import { showHome } from "./home.js";
import { urlOf } from "./http.js";
import { getReady } from "./setup.js";
import { unlock } from "./sound.js";
import { showTable } from "./table/page.js";

addEventListener("click", unlock, { capture: true });
addEventListener("popstate", () => location.reload());

await getReady();
const [, code, tv] = location.href.slice(urlOf("").length).match(/^t\/([^/?#]+)(\/tv)?/) ?? [];
if (code) showTable(code, { tv: Boolean(tv) });
else showHome();
document.getElementById("waiting")?.remove();
