variable "role" {
  type = string
}

resource "terraform_data" "grant" {
  count = var.role != null ? 1 : 0
}
