resource "terraform_data" "a" {
  count = 2
  input = count.index
  lifecycle {
    precondition {
      condition     = count.index == 0
      error_message = "No."
    }
    postcondition {
      condition     = self.input == 1
      error_message = "No."
    }
  }
}
