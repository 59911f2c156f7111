import { render } from "preact";
render(<h1>Duelhall</h1>, document.getElementById("app")!);
