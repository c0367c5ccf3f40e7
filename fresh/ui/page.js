// A double click is one click. Its second half would do the work again, or land on what took the button's place.
if (!window.freshListens) {
  window.freshListens = true;
  const once = (event) => event.detail > 1 && event.target.closest?.(".stButton, .stFormSubmitButton") && event.stopPropagation();
  addEventListener("click", once, { capture: true });
}
