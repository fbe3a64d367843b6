export { denseProduct, innerProducts, sparseProduct } from "./products";
export { transpose } from "./strips";
