resource "terraform_data" "a" {
  input = { x = 5, y = 2 }
  lifecycle {
    ignore_changes = [input.x]
  }
}
resource "terraform_data" "b" {
  input = tomap({ x = 5, y = 2 })
  lifecycle {
    ignore_changes = [input["x"]]
  }
}
resource "terraform_data" "c" {
  input = tomap({ x = 5, y = 2 })
  lifecycle {
    ignore_changes = [input["x"]]
  }
}
resource "terraform_data" "d" {
  input = tomap({ y = 2 })
  lifecycle {
    ignore_changes = [input["x"]]
  }
}
resource "terraform_data" "e" {
  input = [7, 2]
  lifecycle {
    ignore_changes = [input[0]]
  }
}
resource "terraform_data" "f" {
  input = { x = 5, y = 2 }
  lifecycle {
    ignore_changes = [input.x]
  }
}
resource "terraform_data" "g" {
  input = { y = 2 }
  lifecycle {
    ignore_changes = [input.x]
  }
}
output "a" {
  value = terraform_data.a
}
output "b" {
  value = terraform_data.b
}
output "c" {
  value = terraform_data.c
}
output "d" {
  value = terraform_data.d
}
output "e" {
  value = terraform_data.e
}
output "f" {
  value = terraform_data.f
}
output "g" {
  value = terraform_data.g
}
