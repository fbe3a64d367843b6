// `randomAt` of @woodchuck/core.
fn randomAt(seed: u32, index: u32) -> u32 {
  var bits = seed + index * 0x9e3779b9u;
  bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
  return bits ^ (bits >> 16u);
}
