"""Reads and writes a page's storage."""

import json

_WITH_THE_STORE = """(given) => new Promise((resolve, reject) => {
    const request = indexedDB.open("DATABASE", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("STORE");
    request.onsuccess = () => {
        const transaction = request.result.transaction("STORE", "readwrite");
        const store = transaction.objectStore("STORE");
        WORK;
        const [keys, values] = [store.getAllKeys(), store.getAll()];
        transaction.oncomplete = () => {
            request.result.close();
            resolve(JSON.stringify(keys.result.map((key, index) => [key, values.result[index]])));
        };
        transaction.onabort = reject;
    };
})"""
DATABASES = {"notes": "duelhall-notes", "positions": "duelhall-positions", "journals": "duelhall-sealed"}
"""By the name of its one store."""


async def stored(page, store, work="", given=None):
    """Each key and value in IndexedDB, after some JavaScript has had its `store` and what is `given`."""
    script = _WITH_THE_STORE.replace("DATABASE", DATABASES[store]).replace("STORE", store)
    return json.loads(await page.evaluate(script.replace("WORK", work), given))


async def put_back(page, local_storage, **stores):
    await page.evaluate("(saved) => Object.assign(localStorage, saved) && 0", local_storage)
    for store, items in stores.items():
        await stored(page, store, "for (const [key, value] of given) store.put(value, key)", items)
