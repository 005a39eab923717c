// Times in the reader's own time zone. The words around them are English, so they are too.

/** @param {string} time */
export const dayOf = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** @param {string} time */
export const momentOf = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
