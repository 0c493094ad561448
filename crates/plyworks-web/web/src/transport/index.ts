// How requests reach the workbench. A page that names a WebAssembly module runs it; any other has a server behind it.

import { inBrowser } from "./browser";
import { server } from "./server";

const module = document.querySelector<HTMLLinkElement>("link#engine");

export const { ask, stream } = module ? inBrowser(module.href) : server;
