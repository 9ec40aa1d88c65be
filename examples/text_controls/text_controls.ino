// Reports arcade switches to arcaded in its `text` protocol: one line for each change.
// Wire each switch between its pin and ground, and list it here.

struct Switch {
  byte pin;
  byte player;
  const char *control;
};

const Switch SWITCHES[] = {
    {2, 1, "up"}, {3, 1, "down"}, {4, 1, "left"}, {5, 1, "right"},
    {6, 1, "b1"}, {7, 1, "b2"},   {8, 1, "b3"},   {9, 1, "b4"},
    {10, 1, "start"}, {11, 1, "coin"},
};
const byte COUNT = sizeof SWITCHES / sizeof *SWITCHES;

bool held[COUNT];

void setup() {
  for (const Switch &each : SWITCHES) pinMode(each.pin, INPUT_PULLUP);
  Serial.begin(115200);
  // End any line that a restart cut short, then release whatever was held before it.
  Serial.print("\nreset\n");
}

void loop() {
  for (byte i = 0; i < COUNT; i++) {
    bool pressed = digitalRead(SWITCHES[i].pin) == LOW;
    if (pressed == held[i]) continue;
    held[i] = pressed;
    Serial.print(SWITCHES[i].player);
    Serial.print(",");
    Serial.print(SWITCHES[i].control);
    Serial.print(pressed ? ",1\n" : ",0\n");
  }
  delay(2);  // arcaded drops bounce itself: this only keeps it from filling the line.
}
