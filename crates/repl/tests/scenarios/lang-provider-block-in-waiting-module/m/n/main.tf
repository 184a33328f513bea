provider "terraform" {
  x = 1
}
