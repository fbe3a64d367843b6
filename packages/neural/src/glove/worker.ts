import { gloveRunner } from "./kernel";

export default gloveRunner();
