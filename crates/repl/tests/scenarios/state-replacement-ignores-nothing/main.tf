resource "terraform_data" "a" {
  input            = "b"
  triggers_replace = 2
  lifecycle {
    ignore_changes = [input]
  }
}
output "o" {
  value = terraform_data.a
}
