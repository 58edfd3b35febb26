// Jupyter drops its connection on a message above about 10 MB, and ipywidgets' FileUpload sends
// any file whole. So the size must be checked here, in the browser, before anything is sent.
export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-widgets jupyter-button",
      textContent: "Upload…",
      onclick: () => input.click(),
    });
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      const fits = file.size <= model.get("limit");
      const buffers = fits ? await file.arrayBuffer().then((bytes) => [bytes], () => []) : [];
      model.send({ name: file.name, size: file.size }, undefined, buffers);
      input.value = ""; // so that the same file can be chosen again after an edit
    };
    el.append(button, input);
  },
};
