// Holds a link to another page until the server has what was typed into the boxes of this one.
const LONGEST_WAIT_MS = 5000;

export default ({ data }) => {
  const state = (window.freshLeaving ??= {});
  state.typed = data;
  const unsent = () =>
    Object.entries(state.typed).some(([key, text]) => {
      const box = document.querySelector(`.st-key-${CSS.escape(key)} input`);
      return box && box.value !== text;
    });

  const hold = async (event) => {
    const link = event.target.closest?.("[data-testid=stSidebarNavLink], [data-testid=stPageLink-NavLink]");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || !event.isTrusted || elsewhere) return;
    state.wanted = link;
    if (!unsent()) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement?.blur(); // A box sends its text when it loses the focus.
    const until = Date.now() + LONGEST_WAIT_MS;
    while (unsent() && Date.now() < until) await new Promise((resolve) => setTimeout(resolve, 20));
    if (state.wanted !== link) return;
    state.wanted = null;
    link.click();
  };

  removeEventListener("click", state.hold, { capture: true });
  addEventListener("click", (state.hold = hold), { capture: true });
};
