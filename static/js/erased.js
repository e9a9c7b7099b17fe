import * as store from "./store.js";

store.keys("").forEach(store.remove);
