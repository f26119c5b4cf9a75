// A filter on system calls, for what namespaces leave open: a Unix socket, such as Docker's, takes
// connections even on a read-only mount. It is classic BPF, as described in `man 2 seccomp`.

/** System call numbers. `refused` has the keyring calls, and io_uring, which can open sockets. */
const PROCESSORS: Partial<Record<NodeJS.Architecture, Numbers>> = {
  x64: { id: 0xc000003e, socket: 41, socketpair: 53, refused: [248, 249, 250, 425] },
  arm64: { id: 0xc00000b7, socket: 198, socketpair: 199, refused: [217, 218, 219, 425] },
};

interface Numbers {
  id: number;
  socket: number;
  socketpair: number;
  refused: number[];
}

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, value: number];

const FIELDS = { call: 0, processor: 4, firstArgument: 16, secondArgument: 24 };
/** The families that a network namespace confines. */
const FAMILIES = { inet: 2, inet6: 10, netlink: 16 };
/** The allowed `socketpair` types. A datagram socket could be reconnected to another address. */
const PAIRS = { stream: 1, seqpacket: 5 };
const X32_CALLS = 0x40000000;

const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const REFUSE: Instruction = [0x06, 0, 0, 0x00050001];
const DROP_FLAGS: Instruction = [0x54, 0, 0, 0xf];
const load = (field: number): Instruction => [0x20, 0, 0, field];

function ifEqual(value: number, ...then: Instruction[]): Instruction[] {
  return [[0x15, 0, then.length, value], ...then];
}

function ifAtLeast(value: number, then: Instruction): Instruction[] {
  return [[0x35, 0, 1, value], then];
}

function allowOnly(values: Record<string, number>): Instruction[] {
  return [...Object.values(values).flatMap((value) => ifEqual(value, ALLOW)), REFUSE];
}

export function seccompFilter(): Buffer {
  const numbers = PROCESSORS[process.arch];
  if (!numbers) throw new Error(`It needs an x64 or arm64 processor, not ${process.arch}.`);
  const native = [
    load(FIELDS.call),
    ...ifAtLeast(X32_CALLS, REFUSE),
    ...numbers.refused.flatMap((call) => ifEqual(call, REFUSE)),
    ...ifEqual(numbers.socket, load(FIELDS.firstArgument), ...allowOnly(FAMILIES)),
    ...ifEqual(numbers.socketpair, load(FIELDS.secondArgument), DROP_FLAGS, ...allowOnly(PAIRS)),
    ALLOW,
  ];
  const program = [load(FIELDS.processor), ...ifEqual(numbers.id, ...native), REFUSE];
  return Buffer.concat(program.map(encode));
}

function encode([code, skipIfTrue, skipIfFalse, value]: Instruction): Buffer {
  const bytes = Buffer.from([code, 0, skipIfTrue, skipIfFalse, 0, 0, 0, 0]);
  bytes.writeUInt32LE(value, 4);
  return bytes;
}
