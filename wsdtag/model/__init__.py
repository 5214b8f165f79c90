"""The model folder, word pieces and windows, the ONNX session and the prototype table."""
