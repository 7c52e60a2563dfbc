// warm.cjs KIND COPY SOURCE BYTES: runs the copy of a JavaScript file on many inputs in one process.
// KIND is commonjs or module, and BYTES is the memory limit.
//
// Each case gets a new context, so it has its own globals and built-in objects. It sees stand-ins for
// `process`, `fs` and `console`. Touching anything that they lack makes the case unsure, and the
// judge then runs it in a fresh process.
'use strict';
const fs = require('fs');
const path = require('path');
const stream = require('stream');
const url = require('url');
const vm = require('vm');

const [kind, copy, source, bytesLimit] = process.argv.slice(2);
const SOCKET = 1;
const OUTPUT_BYTES = 1 << 20;
const SHARED_MODULES = ['assert', 'buffer', 'events', 'os', 'path', 'readline', 'readline/promises', 'util'];
const SHARED_GLOBALS = ['Buffer', 'TextDecoder', 'TextEncoder', 'performance', 'queueMicrotask', 'structuredClone',
    'clearImmediate', 'clearInterval', 'clearTimeout', 'setImmediate', 'setInterval', 'setTimeout'];
// A context looks up each global slowly, so the commonest are made local names.
const LOCAL_GLOBALS = 'Array, BigInt, Infinity, Map, Math, Number, Object, Set, String, parseInt, undefined';
const EXIT = Symbol('exit');
const scripts = new Map();
let current = null;

const textOf = file => fs.readFileSync(file === source ? copy : file, 'utf8');
const peakMemory = () => process.resourceUsage().maxRSS * 1024;

class Case {
    constructor(input) {
        this.unread = input;
        this.input = input;
        this.output = [];
        this.bytes = 0;
        this.letter = 'P';
        this.hasExited = false;
        this.memory = process.memoryUsage.rss();
        this.peak = peakMemory();
        this.modules = new Map();
        this.stdout = this.writable(true);
        this.stderr = this.writable(false);
        this.builtIns = { fs: this.only(this.fs()), process: this.only(this.process()) };
        const globals = Object.fromEntries(SHARED_GLOBALS.map(name => [name, globalThis[name]]));
        this.context = vm.createContext({ ...globals, process: this.builtIns.process });
        this.context.global = vm.runInContext('globalThis', this.context);
        this.context.console = new console.Console(this.stdout, this.stderr);
    }

    // Ends the case. Nothing that the program does afterwards counts.
    end(letter) {
        if (!this.hasExited) this.letter = letter;
        this.hasExited = true;
    }

    exit(letter) {
        this.end(letter);
        throw EXIT;
    }

    only(members) {
        const get = (target, name) => name in target || typeof name === 'symbol' ? target[name] : this.exit('U');
        return new Proxy(members, { get });
    }

    write(isOutput, data) {
        const bytes = Buffer.from(data);
        this.bytes += bytes.length;
        if (this.bytes >= OUTPUT_BYTES) this.exit('U');
        if (isOutput && !this.hasExited) this.output.push(bytes);
        return bytes.length;
    }

    writable(isOutput) {
        const write = (chunk, _encoding, done) => {
            this.write(isOutput, chunk);
            done();
        };
        return Object.assign(new stream.Writable({ write }), { fd: isOutput ? 1 : 2 });
    }

    read(length) {
        const bytes = this.unread.subarray(0, length);
        this.unread = this.unread.subarray(bytes.length);
        return Buffer.from(bytes);
    }

    fs() {
        const isStream = file => typeof file === 'number' || /^\/+(dev|proc)\//.test(path.resolve(String(file)));
        return {
            existsSync: fs.existsSync,
            readFileSync: (file, options) => {
                if (!isStream(file)) return fs.readFileSync(file, options);
                if (file !== 0 && file !== '/dev/stdin') this.exit('U');
                const bytes = file === 0 ? this.read(Infinity) : Buffer.from(this.input);
                const encoding = typeof options === 'string' ? options : options?.encoding;
                return encoding ? bytes.toString(encoding) : bytes;
            },
            readSync: (file, buffer, start = 0, length = buffer.byteLength - start, position = null) => {
                if (file !== 0 || typeof start !== 'number' || position !== null) this.exit('U');
                return this.read(length).copy(Buffer.from(buffer.buffer, buffer.byteOffset), start);
            },
            writeFileSync: (file, data, ...rest) => {
                if (!isStream(file)) return fs.writeFileSync(file, data, ...rest);
                this.builtIns.fs.writeSync(file === '/dev/stdout' ? 1 : file, data, ...rest);
            },
            writeSync: (file, data, ...rest) => {
                const isData = typeof data === 'string' || Buffer.isBuffer(data);
                if (file !== 1 && file !== 2 || !isData || rest.length) this.exit('U');
                return this.write(file === 1, data);
            },
        };
    }

    process() {
        const stdin = new stream.Readable({ read: () => stdin.push(this.unread.length ? this.read(Infinity) : null) });
        const { platform, version, versions, hrtime, nextTick, cwd } = process;
        return {
            platform, version, versions, hrtime, nextTick, cwd,
            argv: [process.argv[0], source],
            env: { ...process.env },
            exitCode: undefined,
            stdin: Object.assign(stdin, { fd: 0 }),
            stdout: this.stdout,
            stderr: this.stderr,
            exit: (status = this.builtIns.process.exitCode) => this.exit(Number(status ?? 0) ? 'C' : 'P'),
        };
    }

    builtIn(specifier) {
        const name = specifier.replace(/^node:/, '');
        return this.builtIns[name] ?? (SHARED_MODULES.includes(name) ? require(name) : this.exit('U'));
    }

    require(file) {
        if (this.modules.has(file)) return this.modules.get(file).exports;
        if (!scripts.has(file)) {
            const text = textOf(file).replace(/^\uFEFF?#!/, '//');
            const wrapper = `(function (${LOCAL_GLOBALS}) { return function (exports, require, module, __filename, __dirname) {`;
            scripts.set(file, new vm.Script(`${wrapper}${text}\n}; })(${LOCAL_GLOBALS})`, { filename: file }));
        }
        const module = { exports: {}, filename: file };
        this.modules.set(file, module);
        const ownRequire = name => {
            if (!name.startsWith('.')) return this.builtIn(name);
            const other = require.resolve(path.resolve(path.dirname(file), name));
            return /\.c?js$/.test(other) ? this.require(other) : this.exit('U');
        };
        ownRequire.main = this.modules.get(source);
        const run = scripts.get(file).runInContext(this.context);
        run.call(module.exports, module.exports, ownRequire, module, file, path.dirname(file));
        return module.exports;
    }

    async import(file) {
        const { context } = this;
        const load = file => {
            const initializeImportMeta = meta => { meta.url = url.pathToFileURL(file).href; };
            const options = { context, identifier: file, initializeImportMeta };
            if (!this.modules.has(file)) this.modules.set(file, new vm.SourceTextModule(textOf(file), options));
            return this.modules.get(file);
        };
        const link = (name, parent) => {
            if (name.startsWith('.')) return load(path.resolve(path.dirname(parent.identifier), name));
            const members = { ...this.builtIn(name), default: this.builtIn(name) };
            // A member that the stand-in lacks must not pass for one that Node lacks.
            for (const member of Object.keys(require(name))) if (!(member in members)) members[member] = () => this.exit('U');
            return new vm.SyntheticModule(Object.keys(members), function () {
                for (const [member, value] of Object.entries(members)) this.setExport(member, value);
            }, { context });
        };
        const main = load(file);
        await main.link(link).catch(() => this.exit('U'));
        // Node ends with status 13 if a module is still waiting when there is nothing left to do.
        this.isWaiting = true;
        await main.evaluate();
        this.isWaiting = false;
    }

    finish() {
        this.end(this.isWaiting || Number(this.builtIns.process.exitCode ?? 0) ? 'C' : 'P');
        // What the case has freed shows only if it raised the peak.
        const memory = peakMemory() > this.peak ? peakMemory() : process.memoryUsage.rss();
        const isNear = memory - this.memory > bytesLimit / 4 || memory > bytesLimit;
        reply(isNear ? 'U' : this.letter, Buffer.concat(this.output), Math.max(memory - this.memory, 0));
    }
}

function reply(letter, printed, memory) {
    const output = letter === 'P' ? printed : Buffer.alloc(0);
    fs.writeFileSync(SOCKET, Buffer.concat([Buffer.from(`${letter} ${output.length} ${memory}\n`), output]));
}

function receive(length) {
    const bytes = Buffer.alloc(length);
    for (let at = 0; at < length;) at += fs.readSync(SOCKET, bytes, at, length - at) || process.exit();
    return bytes;
}

function startNext() {
    let header = '';
    while (!header.endsWith('\n')) header += receive(1);
    current = new Case(receive(Number(header)));
    if (kind === 'module') current.import(source);
    else current.require(source);
}

// The stack is shorter here, and some of Node's globals are missing, so those errors show nothing.
process.on('uncaughtException', error => {
    const isLimit = error?.name === 'RangeError' || error?.name === 'ReferenceError';
    if (error !== EXIT) current.end(isLimit ? 'U' : 'C');
});
// A case is over when it has left nothing to wait for.
process.on('beforeExit', () => {
    if (current) current.finish();
    else reply('P', Buffer.alloc(0), 0);
    setImmediate(startNext);
});
