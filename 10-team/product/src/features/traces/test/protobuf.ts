// Decodes an OTLP export request from protobuf into the shape of its JSON form. It shares no code with
// the encoder, and throws at a field that the protocol does not have, or one of the wrong wire type.

/** Each message's fields, by number: a name and a type. A list's type ends in `[]`. */
const MESSAGES = {
  Request: { 1: "resourceSpans ResourceSpans[]" },
  ResourceSpans: { 1: "resource Resource", 2: "scopeSpans ScopeSpans[]", 3: "schemaUrl string" },
  Resource: { 1: "attributes KeyValue[]", 2: "droppedAttributesCount varint" },
  ScopeSpans: { 1: "scope Scope", 2: "spans Span[]", 3: "schemaUrl string" },
  Scope: { 1: "name string", 2: "version string" },
  Span: {
    1: "traceId bytes",
    2: "spanId bytes",
    3: "traceState string",
    4: "parentSpanId bytes",
    5: "name string",
    6: "kind varint",
    7: "startTimeUnixNano fixed64",
    8: "endTimeUnixNano fixed64",
    9: "attributes KeyValue[]",
    10: "droppedAttributesCount varint",
    12: "droppedEventsCount varint",
    14: "droppedLinksCount varint",
    15: "status Status",
    16: "flags fixed32",
  },
  Status: { 2: "message string", 3: "code varint" },
  KeyValue: { 1: "key string", 2: "value AnyValue" },
  AnyValue: {
    1: "stringValue string",
    2: "boolValue varint",
    3: "intValue varint",
    4: "doubleValue double",
    5: "arrayValue ArrayValue",
  },
  ArrayValue: { 1: "values AnyValue[]" },
};
const WIRE_TYPES = { varint: 0, fixed64: 1, double: 1, fixed32: 5 };
const LENGTH_DELIMITED = 2;
const utf8 = new TextDecoder("utf-8", { fatal: true });

export function decode(bytes, message = "Request") {
  let at = 0;
  function take(length) {
    if (at + length > bytes.length) throw new Error(`${message} is cut short`);
    at += length;
    return bytes.subarray(at - length, at);
  }
  function varint() {
    const [byte] = take(1);
    return byte < 128 ? byte : byte - 128 + 128 * varint();
  }
  const readers = {
    varint,
    fixed32: () => take(4).readUInt32LE(),
    fixed64: () => String(take(8).readBigUInt64LE()),
    double: () => take(8).readDoubleLE(),
    string: () => utf8.decode(take(varint())),
    bytes: () => take(varint()).toString("hex"),
  };

  const decoded = {};
  while (at < bytes.length) {
    const tag = varint();
    const [name, type, isList] = MESSAGES[message][tag >> 3]?.split(/[ []/) ?? [];
    if (!name || (tag & 7) !== (WIRE_TYPES[type] ?? LENGTH_DELIMITED)) {
      throw new Error(`${message} has no field ${tag >> 3} of wire type ${tag & 7}`);
    }
    const value = readers[type] ? readers[type]() : decode(take(varint()), type);
    decoded[name] = isList ? [...(decoded[name] ?? []), value] : value;
  }
  return decoded;
}
