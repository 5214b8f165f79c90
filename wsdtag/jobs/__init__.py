"""Whole runs of `wsdtag annotate`: a stream, a folder of outputs, a cluster."""
