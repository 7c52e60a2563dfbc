// Makes Node wait for each write, as it does for a file. To a pipe it writes in the background, and
// `process.exit()` drops whatever the pipe has not yet taken.
'use strict';
for (const name of ['stdout', 'stderr']) {
    // Opening a stream takes milliseconds, so it is left until the program asks.
    const lazy = Object.getOwnPropertyDescriptor(process, name);
    let stream;
    const get = () => {
        if (!stream) {
            stream = lazy.get.call(process);
            stream._handle?.setBlocking(true);
        }
        return stream;
    };
    Object.defineProperty(process, name, { ...lazy, get });
}
