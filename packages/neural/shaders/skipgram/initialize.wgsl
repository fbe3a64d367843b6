// Fills both tables as `initialWeight` does. The host supplies SEED.

@group(0) @binding(0) var<storage, read_write> inputs: array<i32>;
@group(0) @binding(1) var<storage, read_write> outputs: array<i32>;

const LANES = 256u;

fn initialWeight(index: u32) -> i32 {
  return i32(round((f32(randomAt(SEED, index)) / 2147483648.0 - 1.0) / f32(DIM) * ONE));
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var index = thread.x; index < WORD_COUNT * DIM; index += groups.x * LANES) {
    let at = index / DIM * PITCH + index % DIM;
    inputs[at] = initialWeight(index);
    outputs[at] = initialWeight(WORD_COUNT * DIM + index);
  }
}
