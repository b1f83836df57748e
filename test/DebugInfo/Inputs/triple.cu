// A second compile unit.
__attribute__((device)) int triple(int value) {
  int doubled = value * 2;
  return doubled + value; // Line 4.
}
