// The dense ops in double precision on arrays of rows, straight from their definitions.

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const dot = (a, b) => sum(a.map((value, index) => value * b[index]));
export const transpose = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));

export function product(a, b) {
  const columns = transpose(b);
  return a.map((row) => columns.map((column) => dot(row, column)));
}

const { tanh } = Math;
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

export const activations = {
  tanh,
  sigmoid,
  hardtanh: (x) => Math.max(-1, Math.min(1, x)),
  relu: (x) => Math.max(0, x),
};

/** One unit's next state. `x` and `u` give a gate's value. */
const units = {
  elman: (x, u, _, activation) => [activations[activation](x(0) + u(0))],
  gru(x, u, [h]) {
    const [r, z] = [0, 1].map((gate) => sigmoid(x(gate) + u(gate)));
    return [(1 - z) * tanh(x(2) + r * u(2)) + z * h];
  },
  lstm(x, u, [, c]) {
    const [i, f, g, o] = [sigmoid, sigmoid, tanh, sigmoid].map((squash, gate) => squash(x(gate) + u(gate)));
    return [o * tanh(f * c + i * g), f * c + i * g];
  },
};

export function recurrent({ cell, activation, weights, state: start, projected, resets }) {
  const state = structuredClone(start);
  const outputs = projected.map((x, row) => {
    const stream = row % state[0].length;
    const before = state.map((part) => part[stream].map((value) => (resets[row] ? 0 : value)));
    const [u] = product([before[0]], weights);
    const next = transpose(before).map((own, unit) => {
      const gates = (values) => (gate) => values[gate * weights.length + unit];
      return units[cell](gates(x), gates(u), own, activation);
    });
    transpose(next).forEach((values, part) => (state[part][stream] = values));
    return state[0][stream];
  });
  return { outputs, state };
}

export function logProbabilities({ hidden, table, bias, targets, offsets }) {
  return hidden.map((values, row) => {
    if (targets[row] < 0) return 0;
    const logits = table.map(
      (vector, word) =>
        dot(values, vector) + bias[word][0] + (offsets && word !== targets[row] ? offsets[word] : 0),
    );
    return logits[targets[row]] - Math.log(sum(logits.map(Math.exp)));
  });
}
