// The types that JSDoc comments all over the client name. `Wire` is generated from the protocol's schema.
type App = import("./room/app.js").App;
type Board = import("./rules/board.js").Board;
type Session = import("./join/session.js").Session;
type Table = import("./table/table.js").Table;
type Message = Wire.ServerFrame[number];
type Values = Record<string, unknown>;
type Child = import("./vendor/preact.js").ComponentChildren;
type Handler = (event: Event & { currentTarget: HTMLInputElement }) => void;
type Props = Values & { onChange?: Handler; onInput?: Handler; onClick?: Handler; onFocus?: Handler };
/** A dialog over the screen. One that has an `offer` closes when that finds none. */
type Sheet = ((app: App) => { title: string; body: Child }) & { offer?(table: Table): Wire.Offer | undefined };
