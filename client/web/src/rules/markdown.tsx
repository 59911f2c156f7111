/** Draws Markdown as elements. A guide comes from the server, so its HTML, links and images stay text. */

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren } from "preact";

export function drawMarkdown(source: string): ComponentChildren {
  return drawAll(Lexer.lex(source));
}

function drawAll(tokens: Token[] = []): ComponentChildren {
  return (tokens as MarkedToken[]).map(draw);
}

function draw(token: MarkedToken): ComponentChildren {
  const inner = "tokens" in token ? drawAll(token.tokens) : null;
  switch (token.type) {
    case "heading":
      return token.depth > 2 ? <h4>{inner}</h4> : <h3>{inner}</h3>;
    case "paragraph":
      return <p>{inner}</p>;
    case "blockquote":
      return <blockquote>{inner}</blockquote>;
    case "list": {
      const items = token.items.map((item, index) => <li key={index}>{drawAll(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return drawTable(token);
    case "code":
      return <pre><code>{token.text}</code></pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <strong>{inner}</strong>;
    case "em":
      return <em>{inner}</em>;
    case "del":
      return <del>{inner}</del>;
    case "link":
      return token.text === token.href ? token.text : <>{inner} ({token.href})</>;
    case "image":
    case "escape":
      return token.text;
    case "text":
      return inner ?? decodeEntities(token.text);
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

function drawTable({ header, rows }: Tokens.Table): ComponentChildren {
  return (
    <table>
      <thead>
        <tr>
          {header.map((cell, x) => cell.text ? <th key={x}>{drawAll(cell.tokens)}</th> : <td key={x} />)}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, y) => <tr key={y}>{row.map((cell, x) => <td key={x}>{drawAll(cell.tokens)}</td>)}
        </tr>)}
      </tbody>
    </table>
  );
}

/** The lexer leaves `&amp;` and its kind for a browser to read. Only the entity itself is parsed. */
function decodeEntities(text: string): string {
  const decode = (entity: string) => new DOMParser().parseFromString(entity, "text/html").body.textContent;
  return text.replace(/&#?\w+;/g, (entity) => decode(entity) || " ");
}
