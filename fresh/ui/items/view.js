// Numbered outlines over the photo. A tap is shown at once, before the page has answered it.

function path(polygons, name) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", "path");
  shape.setAttribute("d", polygons.map((points) => `M${points.join("L")}Z`).join(""));
  shape.classList.add(name);
  return shape;
}

export default function ({ parentElement: root, data, setTriggerValue }) {
  const [image, svg, tags] = ["img", "svg", ".tags"].map((selector) => root.querySelector(selector));
  const hadFocus = tags.contains(root.activeElement);
  Object.assign(image, { src: data.picture, alt: data.name });
  const mark = (tapped) =>
    data.items.forEach((_, place) => {
      svg.children[place].classList.toggle("tapped", place === tapped);
      tags.children[place].ariaPressed = place === tapped;
    });
  svg.replaceChildren();
  tags.replaceChildren();
  data.items.forEach((item, place) => {
    const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
    group.append(path(item.outline, "halo"), path(item.outline, "line"), path(item.patch, "patch"));
    const tag = Object.assign(document.createElement("button"), { textContent: place + 1, className: item.colour });
    tag.ariaLabel = tag.title = `Item ${place + 1}: ${item.words}`;
    [tag.style.left, tag.style.top] = item.tag.map((share) => `clamp(12px, ${100 * share}%, 100% - 12px)`);
    for (const element of [group, tag]) {
      element.style.setProperty("--ink", `var(--st-${item.colour}-color)`);
      element.onclick = () => {
        mark(place);
        setTriggerValue("tap", place);
      };
    }
    svg.append(group);
    tags.append(tag);
  });
  mark(data.tapped);
  if (hadFocus) tags.children[data.tapped].focus();
}
