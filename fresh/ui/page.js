// Runs unseen on every page.
export default ({ setTriggerValue }) => {
  // The second half of a double click would do the work again, or land on what took the button's place.
  const once = (event) => {
    if (event.detail > 1 && event.target.closest?.(".stButton, .stFormSubmitButton")) event.stopPropagation();
  };
  // After a long break the server has a new session, which would ignore the first click unless it has run.
  const app = document.querySelector(".stApp");
  const reconnected = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("reconnected", true);
  });

  window.freshPage?.(); // This runs again when the theme changes.
  addEventListener("click", once, { capture: true });
  reconnected.observe(app, { attributeFilter: ["data-test-connection-state"] });
  window.freshPage = () => {
    removeEventListener("click", once, { capture: true });
    reconnected.disconnect();
  };
};
