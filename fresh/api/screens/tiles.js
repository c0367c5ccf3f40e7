// The scale's tiles, and the label that follows a tap. Products' names only ever become text.

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const pictureAddress = (tile) => `screens/pictures/${encodeURIComponent(tile.label)}`;

function picture(tile) {
  const initial = element("span", "picture", [...tile.title][0]);
  initial.ariaHidden = true;
  if (tile.has_picture) {
    const image = Object.assign(element("img", ""), { alt: "", loading: "lazy", src: pictureAddress(tile) });
    image.onerror = () => image.remove();
    initial.append(image);
  }
  return initial;
}

export function tileButton(tile, take) {
  const facts = [tile.code && `PLU ${tile.code}`, tile.price_text].filter(Boolean).join(" · ");
  const button = element("button", "tile", picture(tile), element("strong", "", tile.title), element("small", "", facts));
  button.onclick = (event) => event.detail > 1 || take(tile);
  return button;
}

export function receipt(tile) {
  const code = element("p", "code", tile.code && `PLU ${tile.code}`);
  const words = element("div", "", element("h2", "", tile.title), code, element("p", "price", tile.price_text));
  return element("div", "receipt", picture(tile), words);
}
