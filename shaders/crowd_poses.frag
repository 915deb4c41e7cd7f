// Nothing is drawn.
void main() {}
