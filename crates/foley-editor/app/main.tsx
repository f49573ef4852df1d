// Starts the page.

import { render } from "preact";
import { loadForms } from "./forms/shapes";
import { onKey } from "./shell/keys";
import { Studio } from "./shell/studio";
import { unsent } from "./state/documents";
import { drafts, keepLevel, refresh } from "./state/project";

await Promise.all([loadForms(), refresh()]);
render(<Studio />, document.body);
addEventListener("keydown", onKey);
// The server keeps drafts, but the game and git will not have them.
addEventListener("beforeunload", (event) => drafts.value.size + unsent.value.size > 0 && event.preventDefault());
void keepLevel();
