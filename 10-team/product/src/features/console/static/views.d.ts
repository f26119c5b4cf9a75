// The server writes views.js. It exports each view under the name of its file.
export {};
