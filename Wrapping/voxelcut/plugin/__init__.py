"""The Python plugin for ParaView. It has the compiled plugin's names, and needs no compiler."""
