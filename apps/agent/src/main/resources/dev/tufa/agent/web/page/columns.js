// A column is { name, type }, with the type as the engine spells it, or only a name.

const NUMBER = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL(\(.*\))?)$/;

export function nameOf(column) {
  return column.name ?? column;
}

/** One of number, boolean, time, nested and text. */
export function kindOf(column) {
  const type = column.type ?? '';
  if (/^(STRUCT|MAP)\(|]$/.test(type)) return 'nested';
  if (NUMBER.test(type)) return 'number';
  if (/^(DATE|TIME)/.test(type)) return 'time';
  return type === 'BOOLEAN' ? 'boolean' : 'text';
}
